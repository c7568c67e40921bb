@echo off
rem Runs the espalier command. It needs Java 17 or later, in JAVA_HOME or on the PATH, and passes it JAVA_OPTS.
setlocal
set "ESPALIER_JAVA=java"
if defined JAVA_HOME set "ESPALIER_JAVA=%JAVA_HOME:"=%\bin\java"
"%ESPALIER_JAVA%" "@%~dp0jvm.options" %JAVA_OPTS% -jar "%~dp0..\espalier.jar" %*
exit /b %ERRORLEVEL%
